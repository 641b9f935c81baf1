// One loaded library. It runs from a private copy, so that the operator may replace the file:
// Windows locks a loaded one, and Linux would crash, or hand back the old code for the same name.
#ifndef TABLESINK_ADAPTER_LIBRARY_HPP
#define TABLESINK_ADAPTER_LIBRARY_HPP

#include "image.hpp"
#include "log.hpp"

namespace tablesink {
namespace {

// A copy's name goes on with the id of its process.
const char COPY_PREFIX[] = "tablesink-live-";

// Removes the copies in a folder that a crash has left.
class Leftovers {
public:
    static void remove_from(const Line &folder) {
        Leftovers leftovers(folder);
        system::list_files(folder.text(), COPY_PREFIX, leftovers);
    }

    void operator()(const char *name) const {
        const char *rest = name + sizeof COPY_PREFIX - 1;
        size_t process = 0;
        for (; *rest >= '0' && *rest <= '9'; rest++) process = process * 10 + (*rest - '0');
        // Ids are reused, and a copy that this process has loaded is either gone or locked.
        if (*rest != '-' || (process != system::process_id() && !system::has_ended(process))) return;
        Line path = *folder_;
        system::remove_file((path << name).text());
    }

private:
    const Line *folder_;

    explicit Leftovers(const Line &folder) : folder_(&folder) {}
};

class Library : public Shared<Library> {
public:
    const TsApi *api;
    const TsSwapExtension *swap;
    const TsFilesExtension *files;
    const TsPrivateExtension *private_rooms;
    const TsStatusExtension *status;
    // Of the file that it came from.
    FileStamp stamp;
    // Empty unless it runs from that file itself.
    Line why_no_copy;

    // For a room that opens. Where no copy can be loaded, the file itself will do.
    static Library *load_first(const Line &path, const Log &log, Line &cause) {
        Line beside, temporary, fault;
        Leftovers::remove_from(beside.append(path.text(), name_at(path.text())));
        system::temporary_folder(temporary);
        Leftovers::remove_from(temporary);
        Library *library = new Library(log);
        if (library && library->load_copy(path, fault) == NOT_LOADED) {
            library->why_no_copy = fault;
            library->handle_ = system::open_library(path.text(), fault = Line());
        }
        return checked(library, path, fault, cause);
    }

    // For a swap, if the file still has the stamp that it was seen with.
    static Library *load_next(const Line &path, const FileStamp &seen, const Log &log, bool &may_clear, Line &cause) {
        Line fault;
        Library *library = new Library(log);
        may_clear = !library || library->load_copy(path, fault, &seen) == UNREADABLE;
        return checked(library, path, fault, cause);
    }

    void note_replaced() { is_replaced_ = true; }

    ~Library() {
        if (handle_) system::close_library(handle_);
        if (copy_.length() > 0) system::remove_file(copy_.text());
        if (is_replaced_) log_->write(TS_LOG_INFO, "unloaded: ", "a replaced library, after its last round");
    }

private:
    enum { MAX_BYTES = 256 << 20 };
    enum Outcome { LOADED, UNREADABLE, UNFIT, NOT_LOADED };

    const Log *log_;
    void *handle_;
    // Empty unless it is still to be removed.
    Line copy_;
    bool is_replaced_;

    explicit Library(const Log &log) : api(0), swap(0), files(0), private_rooms(0), status(0), log_(&log), handle_(0), is_replaced_(false) {}

    static Library *checked(Library *library, const Line &path, Line &fault, Line &cause) {
        if (library && library->handle_ && library->find_functions(fault)) return library;
        cause << path.text() << ": " << (library ? fault.text() : "out of memory");
        if (library) library->let_go();
        return 0;
    }

    static Outcome fail(Outcome outcome, Line &fault, const char *why) {
        fault << why;
        return outcome;
    }

    Outcome load_copy(const Line &path, Line &fault, const FileStamp *seen = 0) {
        if (system::stamp_file(path.text(), stamp) == FILE_ABSENT) return fail(UNFIT, fault, "the file is missing");
        if (stamp.size > MAX_BYTES) return fail(UNFIT, fault, "the file is over the limit of 256 MiB");
        Bytes bytes;
        FileStamp afterwards;
        const ReadResult result = bytes.read(path.text(), MAX_BYTES, UNLESS_BEING_WRITTEN);
        system::stamp_file(path.text(), afterwards);
        if (result != FILE_READ || !(afterwards == stamp) || (seen && !(*seen == stamp))) {
            return fail(UNREADABLE, fault, "the file cannot be read, or is still being written");
        }
        if (const char *damage = damage_of_library(bytes.data, bytes.length)) return fail(UNFIT, fault, damage);
        // Beside the original, it finds the same neighbours.
        Line beside, temporary;
        system::temporary_folder(temporary);
        if (!write_copy(beside.append(path.text(), name_at(path.text())), bytes) && !write_copy(temporary, bytes)) {
            return fail(NOT_LOADED, fault, "no copy can be written, either beside the library or in the temporary folder");
        }
        handle_ = system::open_library(copy_.text(), fault);
        // Linux lets a loaded file go at once.
        if (system::remove_file(copy_.text())) copy_ = Line();
        return handle_ ? LOADED : NOT_LOADED;
    }

    bool write_copy(Line path, const Bytes &bytes) {
        // Its address tells apart the modules of one process.
        static system::Counter copies_made;
        path << COPY_PREFIX << system::process_id() << "-" << reinterpret_cast<size_t>(&copies_made) << "-"
             << system::ticks_ms() << "-" << static_cast<size_t>(system::add(&copies_made, 1)) << system::LIBRARY_SUFFIX;
        if (!system::create_file(path.text(), bytes.data, bytes.length)) return false;
        copy_ = path;
        return true;
    }

    bool find_functions(Line &fault) {
        const TsGetApiFn entry = system::find_entry(handle_);
        api = entry ? entry(TS_API_VERSION) : 0;
        if (!api || api->size < sizeof(TsApi)) {
            fault << (entry ? "its version does not match this module" : "it has no TsGetApi");
            return false;
        }
        return find_extension(files, "tablesink.files/1", fault) && find_extension(swap, "tablesink.swap/1", fault)
               && find_extension(private_rooms, "tablesink.private/1", fault) && find_extension(status, "tablesink.status/1", fault);
    }

    template <class Extension> bool find_extension(const Extension *&found, const char *name, Line &fault) const {
        if (api->GetExtension) found = static_cast<const Extension *>(api->GetExtension(name));
        if (found && found->size >= sizeof(Extension)) return true;
        fault << "it lacks the extension " << name << ", so it is older than this module; use the " << system::LIBRARY_FILE
              << " that came with the module, or rebuild a studio's library on that release of tablesink";
        return false;
    }
};

} // namespace
} // namespace tablesink

#endif
