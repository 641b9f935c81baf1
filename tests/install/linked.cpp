// Prints what the library that it was linked with says of itself.
#include <cstdio>
#include <tablesink.h>

int main() {
    static char text[1 << 16];
    const TsApi *api = TsGetApi(TS_API_VERSION);
    if (!api || api->DescribeModule(text, sizeof text, 0, 0) != TS_OK) return 1;
    std::puts(text);
}
