// A room's finished rounds, in one file a day. A text file beside the module names the folder.
#ifndef TABLESINK_ADAPTER_RECORDS_HPP
#define TABLESINK_ADAPTER_RECORDS_HPP

#include "lock.hpp"
#include "log.hpp"

namespace tablesink {
namespace {

// The folder that Module.ID.records.txt, or else Module.records.txt, names now.
class RecordsSetting {
public:
    ReadResult result;
    // Empty if there is none. Otherwise it ends in a slash.
    Line folder;

    RecordsSetting(const ModulePath &module, size_t server_id) {
        Line own, shared, text;
        result = read(module.stem(own) << "." << server_id << ".records.txt", text);
        if (result == FILE_ABSENT) result = read(module.stem(shared) << ".records.txt", text);
        take_first_line(module, text.text());
    }

private:
    static bool is_slash(char letter) { return letter == '/' || letter == '\\'; }
    // Explorer copies a path with quotes around it.
    static bool is_padding(char letter) { return letter == ' ' || letter == '\t' || letter == '"'; }

    static ReadResult read(const Line &path, Line &text) {
        Bytes bytes;
        const ReadResult found = bytes.read(path.text(), 2 * Line::CAPACITY, EVEN_IF_BEING_WRITTEN);
        if (found == FILE_READ) system::decode_text(bytes.data, bytes.length, text);
        return found;
    }

    void take_first_line(const ModulePath &module, const char *text) {
        if (text[0] == '\xEF' && text[1] == '\xBB' && text[2] == '\xBF') text += 3;
        while (is_padding(*text) || *text == '\r' || *text == '\n') text++;
        size_t length = 0;
        while (text[length] && text[length] != '\r' && text[length] != '\n') length++;
        while (length > 0 && is_padding(text[length - 1])) length--;
        if (length == 0) return;
        if (!is_slash(text[0]) && text[1] != ':') module.folder(folder);
        folder.append(text, length);
        if (!is_slash(text[length - 1])) folder << system::SLASH;
    }
};

class Records {
public:
    Records(const ModulePath &module, const Log &log)
        : module_(&module), log_(&log), is_on_(false), was_unset_(false), lost_(0) {}

    ~Records() { report_lost(lost_, "records were still failing when the room closed: "); }

    bool is_on() const { return is_on_; }

    // Follows the setting. One thread at a time may call it.
    void look() {
        const RecordsSetting setting(*module_, log_->server_id);
        const bool is_unset = setting.folder.length() == 0;
        // A file that is being saved is empty or locked for a moment, so that must be seen twice.
        const bool has_settled = !is_unset || was_unset_;
        const bool is_newly_unreadable = setting.result == FILE_UNREADABLE && !was_unset_;
        was_unset_ = is_unset;
        if (is_newly_unreadable) log_->write(TS_LOG_WARNING, "", "the file that names the records' folder cannot be read");
        if (setting.result == FILE_UNREADABLE || !has_settled || setting.folder == folder_) return;
        size_t lost;
        {
            const Lock lock(writing());
            folder_ = setting.folder;
            is_on_ = !is_unset;
            lost = lost_;
            lost_ = 0;
        }
        report_lost(lost, "records were still failing when their folder was changed: ");
        log_->write(TS_LOG_INFO, is_unset ? "records off" : "records on: ", setting.folder.text());
    }

    // A record that cannot be written is counted and dropped. Only the first of a run is logged.
    void append(const TsRecordExtension &extension, const char *record, uint32_t length) {
        Line path;
        Failure failure;
        bool is_written;
        size_t lost_before;
        {
            const Lock lock(writing());
            if (!is_on_) return;
            const bool fits = todays_file(path).length() + 1 < Line::CAPACITY;
            if (!fits) failure.set(TS_ERR_LIMIT, "the folder's path is too long");
            is_written = fits && extension.AppendRecord(path.text(), record, length, &failure) == TS_OK;
            lost_before = lost_;
            lost_ = is_written ? 0 : lost_ + 1;
        }
        // The log calls the frame, so it is written outside the lock.
        if (is_written) report_lost(lost_before, "records are written again: ");
        else if (lost_before == 0) log_->write(TS_LOG_ERROR, "records are being lost, and play goes on: ", failure.message);
    }

private:
    const ModulePath *module_;
    const Log *log_;
    volatile bool is_on_;
    bool was_unset_;
    // These two are written under the lock.
    Line folder_;
    size_t lost_;

    // Two appends at once would fork the chain, and a frame may hold two managers for one room.
    static system::Counter &writing() {
        static system::Counter flag;
        return flag;
    }

    Line &todays_file(Line &path) const {
        Line stem;
        module_->stem(stem);
        const Moment now = system::local_time();
        path << folder_.text() << stem.text() + name_at(stem.text()) << "." << log_->server_id << ".";
        path.number(now.year, 4) << "-";
        path.number(now.month, 2) << "-";
        return path.number(now.day, 2) << ".jsonl";
    }

    void report_lost(size_t lost, const char *subject) const {
        if (lost == 0) return;
        Line count;
        log_->write(TS_LOG_WARNING, subject, (count << lost << " lost").text());
    }
};

} // namespace
} // namespace tablesink

#endif
