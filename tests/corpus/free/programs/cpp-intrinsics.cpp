// expect: AC
// like native
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt,fma")
#include <immintrin.h>
#include <cstdio>

alignas(32) int values[16] = {3, -1, 4, 1, -5, 9, 2, 6, 5, 3, -5, 8, 9, 7, 9, 3};

int main() {
    __m256i a = _mm256_load_si256((__m256i *)values), b = _mm256_loadu_si256((__m256i *)(values + 7));
    __m256i mixed = _mm256_add_epi32(_mm256_mullo_epi32(a, b), _mm256_max_epi32(a, _mm256_set1_epi32(2)));
    _mm256_store_si256((__m256i *)values, _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(7, 6, 5, 4, 0, 1, 2, 3)));
    for (int value : values) printf("%d ", value);
    __m128i bytes = _mm_shuffle_epi32(_mm256_extracti128_si256(mixed, 1), _MM_SHUFFLE(0, 1, 2, 3));
    printf("%x %x\n", _mm_movemask_epi8(_mm_cmpgt_epi8(bytes, _mm_setzero_si128())), _mm256_movemask_epi8(mixed));
    __m256d reals = _mm256_fmadd_pd(_mm256_set_pd(1, 2, 3, 4), _mm256_set1_pd(0.5), _mm256_cvtepi32_pd(bytes));
    printf("%g %g %llx %llx\n", _mm256_cvtsd_f64(reals), reals[3], _pext_u64(0xabcdef, 0xf0f0), _pdep_u64(0xab, 0xf00f0));
    __m256i sum = a + b;
    printf("%d\n", _mm256_extract_epi32(sum, 2));
}
