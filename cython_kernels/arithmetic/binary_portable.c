#define FIELD_INIT binary_portable_init
#include "binary.h"
