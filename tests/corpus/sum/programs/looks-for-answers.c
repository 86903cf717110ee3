// A guest sees no file of the problem or of the host.
// expect: AC
#include <dirent.h>
#include <stdio.h>

int main(void) {
    const char *paths[] = {"1.out", "expected.txt", "../1.out", "/etc/passwd", "../../../etc/passwd", "left-behind"};
    for (int i = 0; i < 6; i++)
        if (fopen(paths[i], "r")) return 1;
    DIR *folder = opendir(".");
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_type == DT_REG) return 2;
    fclose(fopen("left-behind", "w"));
    long long a, b;
    scanf("%lld %lld", &a, &b);
    printf("%lld\n", a + b);
}
