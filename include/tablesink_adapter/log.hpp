// The log beside a module.
#ifndef TABLESINK_ADAPTER_LOG_HPP
#define TABLESINK_ADAPTER_LOG_HPP

#include "files.hpp"

namespace tablesink {
namespace {

class Log {
public:
    typedef void (*Trace)(uint32_t level, const char *utf8);

    size_t server_id;

    Log(const ModulePath &module, Trace trace) : server_id(0), module_(&module), trace_(trace) {}

    void write(uint32_t level, const char *subject, const char *text) const {
        const Moment now = system::local_time();
        Line line;
        line.number(now.year, 4) << "-";
        line.number(now.month, 2) << "-";
        line.number(now.day, 2) << " ";
        line.number(now.hour, 2) << ":";
        line.number(now.minute, 2) << ":";
        line.number(now.second, 2);
        line << (level == TS_LOG_INFO ? " info " : level == TS_LOG_WARNING ? " warning " : " error ");
        const size_t message_at = line.length();
        line << "room " << server_id << " " << subject;
        line.append(text, Line::CAPACITY - line.length() - 32);
        TABLESINK_TRY
        if (trace_) trace_(level, line.text() + message_at);
        TABLESINK_ON_EXCEPTION(line << " (the trace function threw)")
        append(line << system::LINE_END);
    }

private:
    enum { MAX_BYTES = 16 << 20 };

    const ModulePath *module_;
    Trace trace_;

    void append(const Line &line) const {
        Line path;
        module_->stem(path) << ".log";
        const uint32_t size = system::append_file(path.text(), line.text(), line.length());
        if (size == 0) system::last_resort(line.text());
        if (size <= MAX_BYTES) return;
        Line older;
        system::replace_file(path.text(), (module_->stem(older) << ".old.log").text());
    }
};

} // namespace
} // namespace tablesink

#endif
