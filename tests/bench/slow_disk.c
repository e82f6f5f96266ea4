/* Preloaded into a server, this adds 20 ms to each sync of its disk, as a slow SD card would. */
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
    usleep(20000);
    return syscall(call, file);
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
