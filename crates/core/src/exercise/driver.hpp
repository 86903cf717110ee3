// Reads and writes the values of a call in C++. It keeps to C++14, the oldest standard that a problem can ask for.

#if __cplusplus >= 201703L
#define JUDGE_USE_OPTIONAL using std::optional;
template <class T> void judge_get(std::optional<T> &);
#else
#define JUDGE_USE_OPTIONAL
#endif
template <class T> void judge_get(std::map<std::string, T> &);

template <class T> void judge_get(T &value) { value = judge_integer(); }
static void judge_get(double &value) { value = judge_real(); }

static void judge_get(std::string &value) {
    long long size;
    char *text = judge_text(&size);
    value.assign(text, size);
    __builtin_free(text);
}

template <class T> void judge_get(std::vector<T> &items) {
    long long size = judge_integer();
    items.reserve(size);
    while (size--) {
        T item;
        judge_get(item);
        items.push_back(std::move(item));
    }
}

template <class T> void judge_get(std::map<std::string, T> &entries) {
    for (long long size = judge_integer(); size--;) {
        std::string key;
        judge_get(key);
        judge_get(entries[key]);
    }
}

#if __cplusplus >= 201703L
template <class T> void judge_get(std::optional<T> &value) {
    if (judge_integer()) judge_get(value.emplace());
}
#endif

// A result is written as what it is, whatever the problem says: 3.5 must not pass for 3.
struct judge_writer {
    static void put(bool value) { judge_put(value ? "true" : "false"); }
    static void put(char value) { judge_put_text(&value, 1); }
    static void put(const char *text) { judge_put_string(text); }
    static void put(const std::string &text) { judge_put_text(text.data(), text.size()); }

    template <class T> static std::enable_if_t<std::is_arithmetic<T>::value> put(T value) {
        if (std::is_floating_point<T>::value) judge_put_real(value);
        else if (std::is_signed<T>::value) judge_put_integer(value);
        else judge_put_unsigned(value);
    }

    template <class T> static auto put(const T &value) -> decltype(void(value.has_value())) {
        if (value) put(*value);
        else judge_put("null");
    }

    template <class T> static auto put(const T &items) -> decltype(void(items.begin())) { put_all(items, 0); }

    template <class T, class = typename T::mapped_type> static void put_all(const T &entries, int) {
        const char *before = "";
        judge_put("{");
        for (const auto &entry : entries) {
            judge_put(std::exchange(before, ","));
            put(entry.first);
            judge_put(":");
            put(entry.second);
        }
        judge_put("}");
    }

    template <class T> static void put_all(const T &items, long) {
        const char *before = "";
        judge_put("[");
        for (const typename T::value_type &item : items) {
            judge_put(std::exchange(before, ","));
            put(item);
        }
        judge_put("]");
    }
};

// A function that returns nothing still compiles, so that the student can be told to return and not to print.
template <class Call> void judge_call_with(const char *token, Call call) {
    if constexpr (std::is_void<decltype(call())>::value) {
        call();
        judge_open_result(token);
        judge_put("null");
    } else {
        auto result = call();
        judge_open_result(token);
        judge_writer::put(result);
    }
}

#define judge_call(...) judge_call_with(judge_words[1], __VA_ARGS__)
