// Starts a command a number of times, one after another: spawn COUNT PROGRAM ARGUMENT...
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

int main(int count, char **args) {
    for (int left = atoi(args[1]), status; left--;) {
        pid_t child;
        if (posix_spawnp(&child, args[2], 0, 0, args + 2, environ) || waitpid(child, &status, 0) < 0 || status) return 1;
    }
}
