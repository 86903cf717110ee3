#include <iostream>
#include <string>
using namespace std;
int main() {
    string word = "abc", reversed;
    for (size_t i = 0; i < word.size(); i++) reversed[i] = word[2 - i]; // Line # writes reversed[1], but reversed has 0 elements.
    cout << reversed << endl;
}
