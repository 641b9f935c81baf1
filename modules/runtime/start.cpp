// The entry of a program that is linked without MSVC's runtime. A DLL has none, so it may hold no
// static that needs a constructor.

typedef void (*Initializer)();

// The linker sorts the compiler's .CRT$XCU entries between these two.
__attribute__((section(".CRT$XCA"))) extern const Initializer first_initializer = 0;
__attribute__((section(".CRT$XCZ"))) extern const Initializer last_initializer = 0;

extern "C" int __getmainargs(int *count, char ***arguments, char ***environment, int wildcards, int *mode);
extern "C" void exit(int status);
extern "C" int program_main(int count, char **arguments) __asm__(
#ifdef _WIN64
    "main"
#else
    "_main"
#endif
);

extern "C" void mainCRTStartup() {
    int count = 0, mode = 0;
    char **arguments = 0, **environment = 0;
    __getmainargs(&count, &arguments, &environment, 0, &mode);
    // Volatile, or the compiler would see a walk past the end of one object.
    for (const Initializer *volatile next = &first_initializer; next != &last_initializer; next = next + 1) {
        if (*next) (*next)();
    }
    exit(program_main(count, arguments));
}
