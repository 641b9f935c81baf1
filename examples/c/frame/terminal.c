#define _POSIX_C_SOURCE 200809L
#include "terminal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NO_BYTE_YET = -1, NO_MORE_BYTES = -2 };

static bool prompt_is_open;
static char held[4096];
static size_t held_length;
static char typed[sizeof(Text)];
static size_t typed_length;

#ifdef _WIN32
#include <conio.h>
#include <windows.h>

enum { POLL_MS = 15, CONTROL_D = 4, CONTROL_Z = 26 };

void terminal_init(void) { SetConsoleOutputCP(CP_UTF8); }

bool terminal_is_interactive(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0;
}

static int read_key(void) {
    if (!_kbhit()) return NO_BYTE_YET;
    int key = _getch();
    if (key == CONTROL_D || key == CONTROL_Z) return NO_MORE_BYTES;
    if (key == '\r') key = '\n';
    if (key != '\b') {
        putchar(key);
    } else if (typed_length > 0) {
        fputs("\b \b", stdout);
    }
    fflush(stdout);
    return key;
}

static int read_redirected(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count;
    unsigned char byte;
    if (PeekNamedPipe(input, NULL, 0, NULL, &count, NULL) && count == 0) return NO_BYTE_YET;
    return ReadFile(input, &byte, 1, &count, NULL) && count == 1 ? byte : NO_MORE_BYTES;
}

static int read_byte(uint32_t timeout_ms) {
    int byte = terminal_is_interactive() ? read_key() : read_redirected();
    if (byte == NO_BYTE_YET) Sleep(timeout_ms < POLL_MS ? timeout_ms : POLL_MS);
    return byte;
}

static void drop_unread_keys(void) { FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE)); }

#else
#include <errno.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

void terminal_init(void) { setvbuf(stdout, NULL, _IOLBF, BUFSIZ); }

bool terminal_is_interactive(void) { return isatty(STDIN_FILENO) != 0; }

static int read_byte(uint32_t timeout_ms) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    unsigned char byte;
    if (poll(&input, 1, (int)timeout_ms) <= 0) return NO_BYTE_YET;
    ssize_t count = read(STDIN_FILENO, &byte, 1);
    if (count == 1) return byte;
    return count < 0 && (errno == EINTR || errno == EAGAIN) ? NO_BYTE_YET : NO_MORE_BYTES;
}

static void drop_unread_keys(void) { tcflush(STDIN_FILENO, TCIFLUSH); }
#endif

Text text_of(const char *format, ...) {
    Text text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.chars, sizeof text.chars, format, arguments);
    va_end(arguments);
    return text;
}

static void release_held(void) {
    fwrite(held, 1, held_length, stdout);
    held_length = 0;
}

void say(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    if (held_length + length > sizeof held) release_held();
    memcpy(held + held_length, line, length);
    held_length += length;
    if (!prompt_is_open) release_held();
}

bool fail(const char *format, ...) {
    va_list arguments;
    terminal_cancel_prompt();
    fflush(stdout);
    fputs("frame: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return false;
}

void terminal_open_prompt(const char *prompt) {
    say("%s", prompt);
    prompt_is_open = true;
}

static void close_prompt(const char *echo) {
    if (prompt_is_open) fputs(echo, stdout);
    prompt_is_open = false;
    release_held();
}

void terminal_cancel_prompt(void) {
    if (prompt_is_open && terminal_is_interactive()) {
        drop_unread_keys();
        typed_length = 0;
    }
    close_prompt("\n");
}

static Input take_line(Text *line) {
    while (typed_length > 0 && strchr(" \t\r", typed[typed_length - 1])) typed_length--;
    typed[typed_length] = '\0';
    typed_length = 0;
    *line = text_of("%s", typed + strspn(typed, " \t"));
    close_prompt(terminal_is_interactive() ? "" : text_of("%.80s\n", line->chars).chars);
    return INPUT_LINE;
}

Input terminal_read(Text *line, uint32_t timeout_ms) {
    fflush(stdout);
    /* A byte a call, so that input with no line ends cannot keep the timers waiting. */
    int byte = read_byte(timeout_ms);
    if (byte == '\n' || (byte == NO_MORE_BYTES && typed_length > 0)) return take_line(line);
    if (byte == NO_MORE_BYTES) {
        close_prompt("\n");
        return INPUT_ENDED;
    }
    if (byte == '\b') {
        if (typed_length > 0) typed_length--;
    } else if (byte != NO_BYTE_YET && typed_length < sizeof typed - 1) {
        typed[typed_length++] = (char)byte;
    }
    return INPUT_NONE_YET;
}
