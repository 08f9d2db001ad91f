/* Runs the game's own Python inside this process, so that the taskbar and the firewall name the
 * game.
 *
 * With WINDOWED it has no console, and shows an error in a box. */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768
#ifdef WINDOWED
#define ENTRY L"windowed"
#else
#define ENTRY L"main"
#endif

typedef int (*PythonMain)(int count, wchar_t **arguments);

/* Child processes are started with `sys.executable`, which must be a plain Python. */
static wchar_t START[] = L"import sys; sys.executable = sys.prefix + '\\\\python.exe'; "
                         L"from p2p_arena.cli." ENTRY L" import main; main()";
static const wchar_t UNZIP[] =
    L"The folder \"runtime\" is not beside this program, or Windows could not load it.\n\n"
    L"Right-click the zip, choose Extract All, and start P2P Arena in the new folder. "
    L"It needs Windows 10 or later.";

static PythonMain load_python(void) {
    static wchar_t path[LONGEST_PATH + 64];
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wcscpy(wcsrchr(path, L'\\'), L"\\runtime");
    AddDllDirectory(path);
    wcscat(path, L"\\" PYTHON_DLL);
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
}

int wmain(int count, wchar_t **given) {
    PythonMain run = load_python();
    wchar_t **arguments = calloc((size_t)count + 3, sizeof *arguments);
    if (!run || !arguments) {
#ifdef WINDOWED
        MessageBoxW(NULL, UNZIP, L"P2P Arena", MB_ICONERROR);
#else
        fwprintf(stderr, L"%ls\n", UNZIP);
#endif
        return 2;
    }
    arguments[0] = given[0];
    arguments[1] = L"-c";
    arguments[2] = START;
    for (int i = 1; i < count; i++) {
        arguments[i + 2] = given[i];
    }
    return run(count + 2, arguments);
}
