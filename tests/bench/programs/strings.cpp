// Prefix functions, substrings and a set of words.
#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 random(7);
    string text;
    for (int i = 0; i < 2000000; i++) text += char('a' + random() % 3);
    long long total = 0;
    vector<int> border(text.size());
    for (int round = 0; round < 12; round++) {
        text[round] = 'a';
        for (size_t i = 1, k = 0; i < text.size(); i++) {
            while (k && text[i] != text[k]) k = border[k - 1];
            total += border[i] = k += text[i] == text[k];
        }
    }
    set<string> words;
    for (size_t i = 0; i < 500000; i++) words.insert(text.substr(i, 4 + i % 6));
    cout << total << ' ' << words.size() << '\n';
}
