// A room's rules file, records, ledger and status, as one library keeps them.
#ifndef TABLESINK_ADAPTER_ROOM_FILES_HPP
#define TABLESINK_ADAPTER_ROOM_FILES_HPP

#include "library.hpp"
#include "lock.hpp"

namespace tablesink {
namespace {

class RoomFiles : public Shared<RoomFiles> {
public:
    Library *const library;
    // As the last look found them.
    TsFilesState state;

    // It has had its first look. Null if it cannot be made.
    static RoomFiles *create(Library &library, const ModulePath &module, int scale, const Log &log, Line &cause) {
        Line stem;
        Failure failure;
        failure.set(TS_ERR_LIMIT, "out of memory");
        RoomFiles *made = new RoomFiles(library, log);
        const uint32_t room_id = static_cast<uint32_t>(log.server_id);
        if (made && library.files->CreateFiles(module.stem(stem).text(), room_id, scale, &made->handle_, &failure) == TS_OK) {
            made->look();
            return made;
        }
        cause << failure.message;
        if (made) made->let_go();
        return 0;
    }

    ~RoomFiles() {
        {
            const Lock lock(writing());
            library->files->CloseFiles(handle_, 0);
        }
        pass_on_log();
        library->files->ReleaseFiles(handle_);
        library->let_go();
    }

    // One thread at a time may call it.
    void look() {
        {
            const Lock lock(writing());
            library->files->LookAtFiles(handle_, &state, 0);
        }
        pass_on_log();
    }

    bool open_room(const TsRoomOptions &options, TsRoom *&room, Failure &failure) const {
        return library->files->OpenRoomFromFiles(handle_, &options, &room, &failure) == TS_OK;
    }

    // Until a room runs on them, they have nothing to say.
    void note_in_use() {
        is_in_use_ = true;
        pass_on_log();
    }

    void store_record(size_t table_id, const char *record, uint32_t length) const {
        {
            const Lock lock(writing());
            library->files->StoreTableRecord(handle_, static_cast<uint32_t>(table_id), record, length, 0);
        }
        pass_on_log();
    }

    void store_settlement(const TsRoom *room, size_t table_id, const TsSettlement *settlement) const {
        {
            const Lock lock(writing());
            library->files->StoreSettlement(handle_, room, static_cast<uint32_t>(table_id), settlement, 0);
        }
        pass_on_log();
    }

    // It takes no lock that a table needs.
    void write_status(const TsRoom *room, uint32_t flags, TsLogLine &note) const {
        library->status->WriteStatus(handle_, room, flags, &note, 0);
    }

private:
    const Log *log_;
    TsFiles *handle_;
    bool is_in_use_;

    RoomFiles(Library &loaded, const Log &log) : library(loaded.hold()), log_(&log), handle_(0), is_in_use_(false) { prepare(state); }

    // A replaced library writes to the same files as the new one, and so may a second manager's.
    static system::Counter &writing() {
        static system::Counter flag;
        return flag;
    }

    // The log calls the frame, so it is written outside the lock.
    void pass_on_log() const {
        TsLogLine line;
        line.size = sizeof line;
        while (is_in_use_ && library->files->TakeLogLine(handle_, &line, 0) == TS_OK) log_->write(line.level, "", line.text);
    }
};

} // namespace
} // namespace tablesink

#endif
