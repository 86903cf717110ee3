// expect: AC
// like native
// Stream formats, failures and files, mixed with stdio. No precompiled header suits this order of lines.
#define _FILE_OFFSET_BITS 64
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
using namespace std;

template <class T> void read_as(const char *text, ios_base &(*format)(ios_base &) = dec) {
    istringstream in(text);
    T value{1};
    in >> format >> value;
    cout << value << (in.fail() ? " failed" : "") << (in.eof() ? " at end" : "") << " | ";
}

struct Thousands : numpunct<char> {
    char do_thousands_sep() const override { return ','; }
    string do_grouping() const override { return "\3"; }
};

void formats() {
    cout << -7 << ' ' << 18446744073709551615ull << ' ' << 'c' << true << boolalpha << false << noboolalpha << '\n';
    cout << hex << 255 << ' ' << -1 << ' ' << showbase << uppercase << 255LL << ' ' << oct << 8 << ' ' << 0 << dec << nouppercase << '\n';
    cout << setfill('*') << setw(6) << -42 << left << setw(6) << -42 << internal << setw(6) << -42 << setw(4) << "ab" << right;
    cout << showpos << 5 << 5u << 0.5 << noshowpos << setw(3) << string("long") << setw(2) << 'x' << setfill(' ') << '\n';
    cout << 1e6 << ' ' << 1.0 / 3 << ' ' << 2.5f << ' ' << setprecision(12) << 1.0L / 3 << ' ' << showpoint << 2.0 << noshowpoint << '\n';
    cout << fixed << setprecision(2) << 1e80 << ' ' << -0.001 << ' ' << scientific << 1234.5 << ' ' << hexfloat << 1.5 << defaultfloat << '\n';
    cout << setprecision(6) << (void *)0x10 << endl;
}

void failures() {
    for (auto text : {" 12 ", "-2147483648", "2147483648", "-2147483649", "+5x", "x", "-", "", "000000000000000000000007"}) read_as<int>(text);
    for (auto text : {"-9223372036854775808", "9223372036854775808", "99999999999999999999999"}) read_as<long long>(text);
    for (auto text : {"-1", "4294967296"}) read_as<unsigned>(text);
    for (auto text : {"1.5e2x", ".5", "1e", "-.", "1e999", "1-2"}) read_as<double>(text);
    for (auto text : {"0", "2"}) read_as<bool>(text);
    read_as<bool>("false ", boolalpha), read_as<int>("0x1F", hex), read_as<short>("40000"), read_as<long double>("0.25");
    stringstream grouped;
    grouped.imbue(locale(locale(), new Thousands));
    int back = 0;
    grouped << 1234567;
    grouped >> back;
    cout << '\n' << grouped.str() << ' ' << back << '\n';
}

void files() {
    ofstream("cpp-streams.txt") << "first line\n\nword another,last";
    ifstream in("cpp-streams.txt");
    string line, empty, word;
    char piece[4];
    getline(getline(in, line), empty) >> word >> piece;
    cout << line << '|' << empty << '|' << word << '|' << piece << '|';
    while (getline(in, word, ',')) cout << word << in.eof() << '|';
    freopen("cpp-streams.txt", "r", stdin);
    cin.clear();
    cin >> word >> ws;
    getline(cin, line);
    cout << word << '|' << line << '|' << ifstream("absent").fail() << '\n';
}

int main() {
    int count, first, second;
    cin >> count;
    scanf("%d", &first);
    cin.ignore();
    cout << char(cin.peek()) << ' ';
    cin >> second;
    cin.unget();
    printf("%d %d %d %c ", count, first, second, getchar());
    while (cin >> count) cout << count << '\n';
    formats(), failures(), files();
}
