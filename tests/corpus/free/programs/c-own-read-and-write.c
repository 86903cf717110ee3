// expect: AC
// shows: 6 -9000000000 is 64 bits
// Names that the C library has too, and the Windows spelling of %lld.
#include <stdio.h>

int open, close;

int read() {
    int value = 0, c;
    while ((c = getchar()) >= '0') value = value * 10 + c - '0';
    return value;
}

void write(int value) { printf("%d ", value); }

int main() {
    for (open = read(); open--;) close += read();
    write(close);
    long long big;
    sscanf("-9000000000", "%I64d", &big);
    printf("%I64d is 64 bits\n", big);
}
