// Calls that make the host work hard must cost fuel to match.
// expect: TLE
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char path[4000];

int main(void) {
    for (int i = 0; i < 1990; i++) memcpy(path + 2 * i, "./", 2);
    strcat(path, "file");
    struct stat about;
    for (int file = open("file", O_CREAT | O_RDWR, 0600);;) {
        stat(path, &about);
        ftruncate(file, 900000);
        ftruncate(file, 0);
    }
}
