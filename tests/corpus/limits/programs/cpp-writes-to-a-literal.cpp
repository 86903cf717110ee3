// expect: RE
// shows: string literal
#include <bits/stdc++.h>

int main() try {
    char *word = "ko";
    std::swap(word[0], word[1]);
    std::cout << std::string(word) << '\n';
} catch (...) {
    return 1;
}
