// basic_ios and basic_streambuf for char.
#include "streams.h"

std::streambuf *__judge::standard_input, *__judge::standard_output;
void (*__judge::cache_number_facets)(std::ios &, const std::locale &);

namespace std {
template <> void ios::_M_cache_locale(const locale &chosen) {
    _M_ctype = __try_use_facet<ctype<char>>(chosen);
    _M_num_get = nullptr, _M_num_put = nullptr;
    if (chosen._M_impl != locale::_S_classic) __judge::cache_number_facets(*this, chosen);
}

template class basic_ios<char>;
template class basic_streambuf<char>;
template streamsize __copy_streambufs(streambuf *, streambuf *);
}
