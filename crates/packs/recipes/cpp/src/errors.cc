// The members of the standard exceptions that libstdc++ defines only with its old string type.
#include <ios>
#include <stdexcept>

namespace std {
#define BASE(Error)                                           \
    Error::Error(const char *message) : _M_msg(message) {}    \
    Error::Error(const Error &) noexcept = default;           \
    Error::Error(Error &&) noexcept = default;                \
    Error &Error::operator=(const Error &) noexcept = default; \
    Error &Error::operator=(Error &&) noexcept = default;
#define DERIVED(Error, Base) \
    Error::Error(const char *message) : Base(message) {}

BASE(logic_error)
BASE(runtime_error)
DERIVED(domain_error, logic_error)
DERIVED(invalid_argument, logic_error)
DERIVED(length_error, logic_error)
DERIVED(out_of_range, logic_error)
DERIVED(range_error, runtime_error)
DERIVED(overflow_error, runtime_error)
DERIVED(underflow_error, runtime_error)

ios_base::failure::failure(const string &message) : system_error(io_errc::stream, message) {}
ios_base::failure::failure(const string &message, const error_code &code) : system_error(code, message) {}
ios_base::failure::failure(const char *message, const error_code &code) : system_error(code, message) {}
ios_base::failure::~failure() {}
const char *ios_base::failure::what() const noexcept { return runtime_error::what(); }

void __throw_ios_failure(const char *message) { throw ios_base::failure(message); }
void __throw_ios_failure(const char *message, int) { throw ios_base::failure(message); }
}
