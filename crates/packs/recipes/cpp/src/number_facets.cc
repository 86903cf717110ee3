// The way of numbers through a stream that has a locale of the program's own.
#include "streams.h"

void std::__link_number_facets() {
    __judge::cache_number_facets = [](ios &stream, const locale &chosen) {
        stream._M_num_get = &use_facet<num_get<char>>(chosen);
        stream._M_num_put = &use_facet<num_put<char>>(chosen);
    };
}
