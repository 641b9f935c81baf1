// The symbols that MSVC's static runtime would supply, and no system DLL does.

extern "C" {
// Every object that uses floating point refers to it.
int _fltused = 0;

// msvcrt.dll's own would open a message box.
int _purecall() { __builtin_trap(); }
}

// A thrown type's descriptor points at type_info's vtable, but is matched by its name.
extern const void *const type_info_vtable __asm__("??_7type_info@@6B@");
const void *const type_info_vtable = 0;
