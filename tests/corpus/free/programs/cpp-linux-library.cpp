// expect: AC
// like native
// What glibc and a Linux file system give beyond the standard's least.
#include <bits/stdc++.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/times.h>
#include <unistd.h>
namespace fs = std::filesystem;

const int PAGE_SIZE = 4096;

void *work(void *text) { return puts((char *)text), text; }

int main() {
    fs::remove_all("made");
    fs::create_directories("made/inner");
    std::ofstream(fs::path("made") / "inner" / "notes.txt") << "12345";
    fs::copy_file("made/inner/notes.txt", "made/copy.txt");
    std::set<fs::path> found(fs::recursive_directory_iterator("made"), {});
    for (auto &path : found) std::cout << path << ' ' << path.extension() << ' ' << (fs::is_directory(path) ? 0 : fs::file_size(path)) << '\n';
    std::error_code error;
    (void)fs::file_size("made/missing", error);
    std::cout << error.value() << ' ' << error.message() << ' ' << fs::absolute("made").is_absolute() << ' ' << fs::remove_all("made") << '\n';

    strtol("99999999999999999999", nullptr, 10);
    printf("%d %d %d %d %d\n", errno, EDOM, EINVAL, ENOMEM, EAGAIN);
    FILE *scratch = tmpfile();
    int read_back = 0;
    fputs("42", scratch), rewind(scratch), fscanf(scratch, "%d", &read_back);
    timespec now;
    printf("%d %d %d\n", read_back, clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now), mallopt(M_MMAP_THRESHOLD, PAGE_SIZE));
    feenableexcept(FE_DIVBYZERO);

    pthread_t thread;
    pthread_attr_t how;
    pthread_attr_init(&how), pthread_attr_setstacksize(&how, 64 << 20);
    pthread_create(&thread, &how, work, (void *)"in a thread"), pthread_join(thread, nullptr);
    fcloseall();
}
