// expect: AC
// like native
// Streams against libstdc++'s, on seeded random flags, values and texts. Each line is the hash of one batch.
// With SHOW defined, it also prints each round, to find one that differs.
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <limits>
#include <random>
#include <sstream>
using namespace std;

const int BATCHES = 20, ROUNDS = 1000;
mt19937_64 next_random(2024);

int below(int bound) { return next_random() % bound; }

string write() {
    using Flag = ios_base &(*)(ios_base &);
    Flag flags[] = {dec, hex, oct, left, right, internal, showpos, showbase, uppercase, boolalpha, fixed, scientific};
    ostringstream out;
    for (int count = below(4); count > 0; count--) out << flags[below(12)];
    if (below(2)) out << setprecision(below(20));
    if (below(2)) out << setfill("0*"[below(2)]);
    if (below(2)) out << setw(below(30));
    uint64_t bits = next_random();
    bits >>= below(64);
    if (below(2)) bits = -bits;
    double real = int64_t(bits);
    for (int tenths = below(25); tenths > 0; tenths--) real /= 10;
    switch (below(13)) {
    case 0: out << int(bits); break;
    case 1: out << unsigned(bits); break;
    case 2: out << short(bits); break;
    case 3: out << (long long)bits; break;
    case 4: out << (unsigned long long)bits; break;
    case 5: out << real; break;
    case 6: out << float(real); break;
    case 7: out << bool(bits % 2); break;
    case 8: out << char('!' + bits % 90); break;
    case 9: out << long(bits); break;
    case 10: out << size_t(bits); break;
    case 11: out << real / 7.0L; break;
    default: out << string(bits % 12, 'x');
    }
    out << '|' << 1;
    return out.str();
}

template <class T> void read_one(istream &in, ostream &seen) {
    T value{};
    in >> value;
    seen << value;
}

string read() {
    string text;
    for (int length = below(30); length > 0; length--) text += "0011234567899+-..e    \n\t,x"[below(26)];
    istringstream in(text);
    ostringstream seen;
    seen << hexfloat;
    for (int step = 0; step < 4; step++) {
        string line;
        switch (below(17)) {
        case 0: read_one<int>(in, seen); break;
        case 1: read_one<unsigned>(in, seen); break;
        case 2: read_one<short>(in, seen); break;
        case 3: read_one<long long>(in, seen); break;
        case 4: read_one<unsigned long long>(in, seen); break;
        case 5: read_one<double>(in, seen); break;
        case 6: read_one<float>(in, seen); break;
        case 7: read_one<char>(in, seen); break;
        case 8: read_one<string>(in, seen); break;
        case 9: getline(in, line, "\n,"[below(2)]); break;
        case 10: seen << in.ignore(below(5)).gcount(); break;
        case 12: seen << in.ignore(numeric_limits<streamsize>::max(), '\n').gcount(); break;
        case 11: in >> ws; break;
        case 13: read_one<long>(in, seen); break;
        case 14: read_one<size_t>(in, seen); break;
        case 15: read_one<long double>(in, seen); break;
        default: seen << in.peek();
        }
        seen << line << in.fail() << in.eof() << ' ';
        if (below(2)) in.clear();
    }
    return text + "|" + seen.str();
}

int main() {
    for (int batch = 0; batch < BATCHES; batch++) {
        uint64_t hash = 0;
        for (int round = 0; round < ROUNDS; round++) {
            string seen = batch % 2 ? read() : write();
#ifdef SHOW
            cout << quoted(seen) << '\n';
#endif
            for (unsigned char letter : seen) hash = hash * 1000003 + letter;
        }
        cout << (batch % 2 ? "read " : "write ") << hash << '\n';
    }
}
