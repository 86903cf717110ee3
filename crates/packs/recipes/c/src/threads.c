/* Threads without threads. Solutions start one to get a larger stack, so it runs to its end as it is made. */
#include <pthread.h>

#include "runtime.h"

REPLACEABLE int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument) {
    *thread = (pthread_t)run(argument);
    return 0;
}

REPLACEABLE int pthread_join(pthread_t thread, void **result) {
    if (result) *result = (void *)thread;
    return 0;
}

REPLACEABLE int pthread_attr_init(pthread_attr_t *how) { return 0; }
REPLACEABLE int pthread_attr_destroy(pthread_attr_t *how) { return 0; }
REPLACEABLE int pthread_attr_setstacksize(pthread_attr_t *how, size_t bytes) { return 0; }
REPLACEABLE int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *how) { return 0; }
REPLACEABLE int pthread_mutex_destroy(pthread_mutex_t *mutex) { return 0; }
REPLACEABLE int pthread_mutex_lock(pthread_mutex_t *mutex) { return 0; }
REPLACEABLE int pthread_mutex_unlock(pthread_mutex_t *mutex) { return 0; }
