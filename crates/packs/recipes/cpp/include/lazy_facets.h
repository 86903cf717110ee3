// libstdc++ makes every standard facet at start-up, which links half a megabyte into any program
// with a stream. Here a facet is made when it is first asked for, and so linked only if it can be.
#pragma once
#pragma clang system_header

namespace std {
template <class> class __timepunct;

template <class _Facet> const _Facet *__standard_facet(const locale::facet *__installed) {
    if constexpr (!__is_same(_Facet, ctype<char>)) {
        if (!__installed) {
            static const _Facet *__classic = new _Facet(size_t(1));
            return __classic;
        }
    }
    return static_cast<const _Facet *>(__installed);
}

// Called when a program makes a locale of its own, whose streams must then go through its facets.
void __link_number_facets();
}
