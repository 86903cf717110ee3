// expect: AC
// like native
// Exceptions and run-time types.
#include <bits/stdc++.h>
using namespace std;

struct Noisy {
    const char *name;
    ~Noisy() { cout << "~" << name << uncaught_exceptions() << ' '; }
};
struct Left { virtual ~Left() = default; int left = 1; };
struct Right { virtual ~Right() = default; int right = 2; };
struct Both : Left, Right { string text = string(40, 'x'); };

void dive(int depth) {
    if (!depth) throw Both();
    vector<int> owned(1);
    dive(depth - 1);
    cout << owned[0];
}

template <class Action> void attempt(Action action) {
    try {
        Noisy guard{"guard"};
        action();
    } catch (int value) {
        cout << "int " << value;
    } catch (const char *text) {
        cout << text;
    } catch (const Right &right) {
        cout << "right " << right.right << ' ' << dynamic_cast<const Left &>(right).left << (typeid(right) == typeid(Both));
    } catch (const logic_error &error) {
        cout << "logic " << error.what();
    } catch (const exception &error) {
        cout << "other " << error.what();
    } catch (...) {
        cout << "unknown";
    }
    cout << '\n';
}

int main() {
    attempt([] { throw 5; });
    attempt([] { throw "text"; });
    attempt([] { throw 2.5; });
    attempt([] { dive(20000); });
    attempt([] { (void)vector<int>(3).at(7); });
    attempt([] { stoi("x"); });
    attempt([] { function<void()>()(); });
    attempt([] { Left left; (void)dynamic_cast<Both &>(left); });
    attempt([] { try { throw 6; } catch (long) { cout << "wrong"; } });
    attempt([] { try { throw 7; } catch (...) { Noisy inner{"inner"}; throw; } });
    attempt([] { try { throw 8; } catch (int) { throw runtime_error("second"); } });
    attempt([] { rethrow_exception(make_exception_ptr(domain_error("kept"))); });
    attempt([] { try { throw 9; } catch (...) { try { throw_with_nested(runtime_error("outer")); } catch (exception &e) { rethrow_if_nested(e); } } });
    attempt([] { int value; cin.exceptions(ios::failbit); for (;;) cin >> value; });
}
