// expect: WA
// shows: printed its result
#include <iostream>
#include <vector>

void word_lengths(std::vector<std::string> words) {
    for (auto &word : words) std::cout << word.size() << " ";
}
