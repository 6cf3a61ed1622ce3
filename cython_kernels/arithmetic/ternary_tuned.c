#include "tuned.h"
#define FIELD_INIT ternary_tuned_init
#include "ternary.h"
END_TUNED
