/* Becomes the game's own Python, running MODULE. File managers open a script in an editor, and run
 * only a program on a double click. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **given) {
    static char python[PATH_MAX + 64];
    char **arguments = calloc((size_t)count + 3, sizeof *arguments);
    if (arguments && realpath("/proc/self/exe", python)) {
        strcpy(strrchr(python, '/'), "/runtime/bin/python3");
        arguments[0] = python;
        arguments[1] = "-m";
        arguments[2] = MODULE;
        for (int i = 1; i < count; i++) {
            arguments[i + 2] = given[i];
        }
        execv(python, arguments);
    }
    perror("Cannot start runtime/bin/python3 beside this program; unzip the whole download");
    return 2;
}
