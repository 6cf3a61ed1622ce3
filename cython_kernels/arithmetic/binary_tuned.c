#include "tuned.h"
#define FIELD_INIT binary_tuned_init
#include "binary.h"
END_TUNED
