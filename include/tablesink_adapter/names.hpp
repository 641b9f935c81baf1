// A module's own strings, which are in its source file's encoding, as UTF-8. The library decodes them.
#ifndef TABLESINK_ADAPTER_NAMES_HPP
#define TABLESINK_ADAPTER_NAMES_HPP

#include "identity.hpp"
#include "library.hpp"

namespace tablesink {
namespace {

class Names {
public:
    explicit Names(Identity &identity) {
        const char **const fields[COUNT] = {&identity.name, &identity.database, &identity.client_program, &identity.server_module};
        for (size_t index = 0; index < COUNT; index++) {
            names_[index].field = fields[index];
            names_[index].typed = is_ascii(*fields[index]) ? 0 : *fields[index];
            if (names_[index].typed) *fields[index] = "?";
        }
    }

    bool need_decoding() const {
        for (size_t index = 0; index < COUNT; index++) {
            if (names_[index].typed) return true;
        }
        return false;
    }

    // Points the identity's fields at their UTF-8. One that is no text stays a question mark.
    void decode(const Library &library, const Log &log) {
        for (Name *name = names_; name < names_ + COUNT; name++) {
            if (!name->typed) continue;
            Line typed;
            Failure failure;
            const uint32_t length = static_cast<uint32_t>((typed << name->typed).length());
            const int32_t status = library.files->DecodeText(typed.text(), length, name->utf8, sizeof name->utf8, 0, &failure);
            if (status == TS_OK) *name->field = name->utf8;
            else log.write(TS_LOG_ERROR, "a name in the module cannot be read: ", failure.message);
            name->typed = 0;
        }
    }

private:
    enum { COUNT = 4 };

    struct Name {
        const char **field;
        // Null unless it is still to be decoded.
        const char *typed;
        char utf8[2 * Line::CAPACITY];
    };

    Name names_[COUNT];

    static bool is_ascii(const char *text) {
        while (text && *text && !(*text & 0x80)) text++;
        return !text || !*text;
    }
};

} // namespace
} // namespace tablesink

#endif
