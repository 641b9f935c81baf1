#include "records.h"

#include "common.h"
#include "frame.h"
#include "people.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tablesink_table.h>

static const TsRecordExtension *extension;

void open_records(Table *table) {
    extension = api->GetExtension("tablesink.record/1");
    REQUIRE(NULL, extension, "the library has no records");
    table->records.wanted = one_in(table, 10);
    if (table->records.wanted && one_in(table, 5)) {
        CHECK(table, extension->CreateAuditor(&table->records.auditor, &error));
    }
}

static unsigned long audit_total(const Table *table, const char *summary, const char *key) {
    const char *at = strstr(summary, key);
    REQUIRE(table, at, "the audit has no %s", key);
    return strtoul(at + strlen(key), NULL, 10);
}

void close_records(Table *table) {
    Records *records = &table->records;
    char summary[1024];
    if (!records->auditor) return;
    CHECK(table, extension->DescribeAudit(records->auditor, summary, sizeof summary, NULL, &error));
    /* A chosen seed always replaces the one that was promised. */
    uint32_t broken = table->unseeded || !records->lines ? records->promises_broken : records->lines - 1;
    REQUIRE(table, audit_total(table, summary, "\"promises_broken\":") == broken &&
                audit_total(table, summary, "\"rounds\":") == records->lines &&
                audit_total(table, summary, "\"voided\":") == 0,
            "of %u rounds with %u broken promises, the audit says %s", records->lines, broken, summary);
    extension->ReleaseAuditor(records->auditor);
    free(records->last);
}

/* An auditor remembers thousands of rounds, which would pass for growth in a run this long. */
static void begin_next_file(Table *table) {
    close_records(table);
    table->records = (Records){.wanted = true, .this_round = table->records.this_round};
    CHECK(table, extension->CreateAuditor(&table->records.auditor, &error));
}

void take_record(Table *table, const char *text, uint32_t length) {
    Records *records = &table->records;
    counters[RECORDS]++;
    records->this_round++;
    if (!records->auditor) return;
    char *line = malloc(length);
    REQUIRE(table, line, "out of memory");
    memcpy(line, text, length);
    if (records->last) {
        CHECK(table, extension->LinkRecord(line, length, records->last, records->last_length, &error));
    }
    CHECK(table, extension->AuditRecord(records->auditor, line, length, &error));
    counters[AUDITS]++;
    free(records->last);
    records->last = line;
    records->last_length = length;
    records->lines++;
    if (one_in(table, 16)) begin_next_file(table);
}

void check_record_came(Table *table, bool final) {
    REQUIRE(table, table->records.this_round == (final && table->records.wanted),
            "%u records came before a settlement", table->records.this_round);
    table->records.this_round = 0;
}

static bool is_json(const Table *table) { return strcmp(table->room->info.wire, "json") == 0; }

void note_commitment(Table *table, uint16_t sub, const uint8_t *data, uint32_t length) {
    char json[512];
    if (sub != SUB_S_TABLE_COMMITMENT || table->room->stock_wire) return;
    table->has_commitment = true;
    if (!is_json(table)) {
        memcpy(table->committed_round, data, sizeof table->committed_round);
        return;
    }
    snprintf(json, sizeof json, "%.*s", (int)length, (const char *)data);
    char *at = strstr(json, "\"round_id\":[");
    REQUIRE(table, at, "a commitment names no round: %s", json);
    at = strchr(at, '[');
    for (int index = 0; index < 16; index++) table->committed_round[index] = (uint8_t)strtoul(at + 1, &at, 10);
}

static int print_bytes(char *text, const char *before, const uint8_t bytes[16]) {
    int length = sprintf(text, "%s", before);
    for (int index = 0; index < 16; index++) length += sprintf(text + length, "%c%u", index ? ',' : '[', bytes[index]);
    return length + sprintf(text + length, "]");
}

void add_entropy(Table *table) {
    const Person *seat = any_seat(table);
    CMD_C_Table_AddEntropy request;
    char json[256];
    const void *data = &request;
    int length = sizeof request;
    if (!table->has_commitment || !seat->hears || !seat->client) return;
    memcpy(request.round_id, table->committed_round, sizeof request.round_id);
    fill_random(table, request.entropy, sizeof request.entropy);
    if (is_json(table)) {
        length = print_bytes(json, "{\"type\":\"add_entropy\",\"round_id\":", request.round_id);
        length += print_bytes(json + length, ",\"entropy\":", request.entropy);
        json[length++] = '}';
        data = json;
    }
    counters[ENTROPY]++;
    CHECK(table, api->OnGameMessage(table->sink, SUB_C_TABLE_ADD_ENTROPY, data, (uint32_t)length, &seat->user, &error));
}

void save_and_restore(Table *table) {
    static char save[TS_MAX_RECORD_BYTES + 1];
    uint32_t needed;
    CHECK(table, extension->SaveTable(table->sink, save, sizeof save, &needed, &error));
    api->ReleaseTableFrameSink(table->sink);
    attach_sink(table);
    CHECK(table, extension->RestoreTable(table->sink, save, needed - 1, &error));
    counters[RESTORES]++;
    /* A seed that is not dealt yet is not saved. */
    if (!table->playing && table->records.lines > 0) table->records.promises_broken++;
}
