#define WITH_AVX512
#include "tuned.h"
#define FIELD_INIT binary_avx512_init
#include "binary.h"
END_TUNED
