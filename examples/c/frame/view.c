#include "view.h"

#include <stdlib.h>

/* A view is {"round": {...}, "table": {...}}, so a field is two brackets deep. */
enum { PART_DEPTH = 1, FIELD_DEPTH = 2 };

static void print_fields(const char *json) {
    int depth = 0;
    bool quoted = false;
    for (const char *at = json; *at != '\0'; at++) {
        if (quoted) {
            quoted = *at != '"';
            if (*at == '\\') at++;
            if (quoted) say("%c", *at);
        } else if (*at == '"') {
            quoted = true;
        } else if (*at == '{' || *at == '[') {
            if (++depth > FIELD_DEPTH) say("%c", *at);
            else say(depth == PART_DEPTH ? "\n    " : "\n      ");
        } else if (*at == '}' || *at == ']') {
            if (depth-- > FIELD_DEPTH) say("%c", *at);
        } else if (*at == ',') {
            say(depth > FIELD_DEPTH ? ", " : depth == PART_DEPTH ? "\n    " : "\n      ");
        } else {
            say(*at == ':' ? "%c " : "%c", *at);
        }
    }
    say("\n");
}

bool view_print(const TsApi *api, TsClient *client, const char *name) {
    TsError error = {.size = sizeof error};
    uint32_t needed = 0;
    api->GetClientView(client, NULL, 0, &needed, NULL);
    char *json = malloc(needed + 1);
    if (!json) return fail("out of memory");
    bool written = api->GetClientView(client, json, needed, NULL, &error) == TS_OK;
    if (written) {
        say("  The view of %s", name);
        print_fields(json);
    }
    free(json);
    return written || fail("%s", error.message);
}

Text view_describe_move(const TsApi *api, TsClient *client, uint32_t index) {
    TsError error = {.size = sizeof error};
    char json[4096];
    int32_t status = api->DescribeLegalMove(client, index, json, sizeof json, NULL, &error);
    return text_of("%.150s", status == TS_OK ? json : error.message);
}
