#define FIELD_INIT ternary_portable_init
#include "ternary.h"
