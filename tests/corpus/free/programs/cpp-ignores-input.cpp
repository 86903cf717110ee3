// expect: AC
// like native
#include <iostream>
#include <limits>
#include <sstream>
using namespace std;

int main() {
    int second;
    cin.ignore(numeric_limits<streamsize>::max(), '\n');
    cin.ignore(2) >> second;
    cout << second << ' ' << cin.ignore(1000).gcount() << cin.eof() << ' ';
    wistringstream wide(L"ab,cdef\nrest");
    wstring line;
    getline(wide.ignore(100, L',').ignore(1), line);
    cout << string(line.begin(), line.end()) << '\n';
}
