// There is one thread, so a `thread_local` object is destroyed when the program ends.
extern "C" int __cxa_atexit(void (*)(void *), void *, void *);

extern "C" int __cxa_thread_atexit(void (*destructor)(void *), void *object, void *module) {
    return __cxa_atexit(destructor, object, module);
}
