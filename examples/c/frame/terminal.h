/* Lines out, and lines in without stopping the clock. */
#ifndef FRAME_TERMINAL_H
#define FRAME_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE __attribute__((format(gnu_printf, 1, 2)))
#elif defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#else
#define PRINTF_LIKE
#endif

/* A short text, passed by value so that it can be made inside a call's arguments. */
typedef struct Text {
    char chars[160];
} Text;

typedef enum Input { INPUT_NONE_YET, INPUT_LINE, INPUT_ENDED } Input;

Text text_of(const char *format, ...) PRINTF_LIKE;
/* Prints. While a prompt is open the text is held back, so that it cannot break into typing. */
void say(const char *format, ...) PRINTF_LIKE;
/* Prints a cause on standard error, and returns false. */
bool fail(const char *format, ...) PRINTF_LIKE;

void terminal_init(void);
/* Whether input is typed, and not read from a file or a pipe. */
bool terminal_is_interactive(void);
void terminal_open_prompt(const char *prompt);
/* Closes an unanswered prompt, and drops what was half typed. */
void terminal_cancel_prompt(void);
/* Waits for a line, which closes the prompt. It may give up early. A long line is cut. */
Input terminal_read(Text *line, uint32_t timeout_ms);

#endif
