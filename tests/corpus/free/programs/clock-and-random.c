// expect: AC
// shows: searched for 0.09 s, slept for 3600 s
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    unsigned long long seed, rounds = 0;
    getentropy(&seed, sizeof seed);
    while (clock() < 0.09 * CLOCKS_PER_SEC) {
        for (int i = 0; i < 10000; i++) seed = seed * 6364136223846793005 + (seed >> 33);
        rounds++;
    }
    time_t before = time(NULL);
    double searched = (double)clock() / CLOCKS_PER_SEC;
    sleep(3600);
    printf("searched for %.2f s, slept for %d s\n", searched, (int)(time(NULL) - before));
    printf("%llu %llu %lld\n", rounds, seed, (long long)before);
}
