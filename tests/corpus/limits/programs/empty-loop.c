// expect: TLE
int main(void) {
    for (;;) {}
}
