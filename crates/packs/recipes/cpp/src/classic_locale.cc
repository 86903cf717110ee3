// The "C" locale, which is the only named one. It starts with ctype<char> alone: see lazy_facets.h.
#include <cstring>
#include <locale>

namespace {
// More than there are standard facets, so that the index of each is within any locale's tables.
const size_t FACET_SLOTS = 96;

struct MaskTable {
    std::ctype_base::mask masks[256] = {};

    constexpr MaskTable() {
        using Is = std::ctype_base;
        for (int c = 0; c < 128; c++) {
            int folded = c | 32;
            auto &mask = masks[c] = c < ' ' || c == 127 ? Is::cntrl : Is::print;
            if ('a' <= folded && folded <= 'z') mask |= Is::alpha | (c == folded ? Is::lower : Is::upper);
            else if ('0' <= c && c <= '9') mask |= Is::digit | Is::xdigit;
            else if (' ' < c && c < 127) mask |= Is::punct;
            if ('a' <= folded && folded <= 'f') mask |= Is::xdigit;
            if (c == ' ' || ('\t' <= c && c <= '\r')) mask |= Is::space;
            if (c == ' ' || c == '\t') mask |= Is::blank;
        }
    }
};

constexpr MaskTable MASKS;

// Lives for ever, and takes no heap.
template <class T, class... Args> T *make_once(Args... args) {
    alignas(T) static char room[sizeof(T)];
    return new (room) T(args...);
}

const std::locale *classic_locale;
}

namespace std {
const ctype_base::mask *ctype<char>::classic_table() noexcept { return MASKS.masks; }

locale::_Impl::_Impl(size_t references) noexcept : _M_refcount(references), _M_facets_size(FACET_SLOTS) {
    static const facet *facets[FACET_SLOTS], *caches[FACET_SLOTS];
    static char name[] = "C", *names[_S_categories_size] = {name};
    _M_facets = facets, _M_caches = caches, _M_names = names;
    facets[std::ctype<char>::id._M_id()] = make_once<std::ctype<char>>(nullptr, false, size_t(1));
}

void locale::_S_initialize() {
    if (_S_classic) return;
    _S_global = _S_classic = make_once<_Impl>(size_t(2));
    classic_locale = make_once<locale>(_S_classic);
}

const locale &locale::classic() { return _S_initialize(), *classic_locale; }

locale::locale() noexcept {
    _S_initialize();
    if ((_M_impl = _S_global) != _S_classic) _M_impl->_M_add_reference();
}

locale::locale(const char *name) : locale(classic()) {
    if (!name || (*name && strcmp(name, "C") && strcmp(name, "POSIX") && strcmp(name, "C.UTF-8")))
        __throw_runtime_error("std::locale: only the \"C\" locale exists here");
}

locale locale::global(const locale &chosen) {
    _S_initialize();
    if (chosen._M_impl != _S_classic) chosen._M_impl->_M_add_reference();
    return locale(__exchange(_S_global, chosen._M_impl));
}
}
