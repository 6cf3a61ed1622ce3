#define WITH_AVX512
#include "tuned.h"
#define FIELD_INIT ternary_avx512_init
#include "ternary.h"
END_TUNED
