/* Showing any game from a client's view and moves, which the module writes as JSON. */
#ifndef FRAME_VIEW_H
#define FRAME_VIEW_H

#include "terminal.h"

#include <tablesink.h>

/* Prints the round as this client sees it, a field to a line. */
bool view_print(const TsApi *api, TsClient *client, const char *name);
/* One of the client's legal moves. */
Text view_describe_move(const TsApi *api, TsClient *client, uint32_t index);

#endif
