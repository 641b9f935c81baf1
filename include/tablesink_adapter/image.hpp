// Whether a library's file is whole. A copier sets the length first and fills it in any order, and
// the system loads a file with a hole in it, so this must be known before any of its code runs.
#ifndef TABLESINK_ADAPTER_IMAGE_HPP
#define TABLESINK_ADAPTER_IMAGE_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// A file's bytes, as PE and ELF both need them read.
class Image {
public:
    // What a part of the file holds. Only data can have a page of zeroes.
    enum Content { DENSE, ADDRESS, DATA, UNKNOWN };

    Image(const char *bytes, size_t length) : bytes_(reinterpret_cast<const uint8_t *>(bytes)), length_(length) {}

    size_t length() const { return length_; }
    bool has(size_t start, size_t size) const { return start <= length_ && size <= length_ - start; }

    // Little-endian. What lies past the end or needs over 31 bits is larger than any file.
    size_t number(size_t at, size_t width) const {
        size_t value = 0;
        if (!has(at, width)) return HUGE_NUMBER;
        while (width-- > 0) {
            if (value >> 23) return HUGE_NUMBER;
            value = value << 8 | bytes_[at + width];
        }
        return value;
    }

    bool begins(size_t at, const char *text) const {
        for (; *text; text++, at++) {
            if (at >= length_ || bytes_[at] != static_cast<uint8_t>(*text)) return false;
        }
        return true;
    }

    size_t skip_zeroes(size_t at, size_t end) const {
        while (at < end && bytes_[at] == 0) at++;
        return at;
    }

    // Whether a page or more of zeroes has no place in a part that the file has.
    bool has_hole(size_t start, size_t size, Content content) const {
        const size_t end = start + size;
        // A run of that length covers the first byte of some page.
        for (size_t probe = start & ~IN_PAGE; content != UNKNOWN && probe < end + PAGE && probe < length_; probe += PAGE) {
            if (bytes_[probe] != 0) continue;
            size_t first = probe;
            while (first > 0 && bytes_[first - 1] == 0) first--;
            const size_t past = skip_zeroes(probe, length_);
            if (past - first >= PAGE && is_hole(first, past, start, end, content)) return true;
            probe = (past - 1) & ~IN_PAGE;
        }
        return false;
    }

private:
    static const size_t PAGE = 4096, IN_PAGE = PAGE - 1, HUGE_NUMBER = 0x7FFFFFFF;
    // Tables begin and end with fewer zeroes of their own than this.
    static const size_t OWN_ZEROES = 128;
    // And this many may lie beside a hole in data.
    static const size_t NEIGHBOURS = 48;

    const uint8_t *bytes_;
    size_t length_;

    static bool is_hole(size_t first, size_t past, size_t start, size_t end, Content content) {
        if (past <= start || first >= end) return false;
        if (content == ADDRESS) return first <= start && end <= past;
        if (content == DENSE) {
            const size_t shared = (past < end ? past : end) - (first > start ? first : start);
            // An empty table may be one entry of zeroes.
            return shared >= OWN_ZEROES || (shared == end - start && shared > 24);
        }
        // An array of zeroes begins and ends anywhere, and a copier's blocks at the edges of pages.
        // So a hole among constants that is off those edges is not found.
        return first > start && past < end && ((0 - first) & IN_PAGE) <= NEIGHBOURS && (past & IN_PAGE) <= NEIGHBOURS;
    }
};

enum Wholeness { WHOLE, CUT_SHORT, HOLED };

class PeFile {
public:
    explicit PeFile(const Image &image)
        : image_(&image), header_(image.number(60, 4)), optional_(header_ + 24), count_(image.number(header_ + 6, 2)),
          sections_(optional_ + image.number(header_ + 20, 2)) {}

    Wholeness check() const {
        if (!image_->begins(header_, "PE") || !image_->has(header_, 24) || !image_->has(sections_, count_ * SECTION)) return CUT_SHORT;
        for (size_t index = 0; index < count_; index++) {
            if (raw_size(index) > 0 && !image_->has(raw_start(index), raw_size(index))) return CUT_SHORT;
        }
        // The checksum is no guide: Visual C++ writes none, and tools that edit a file leave the old one.
        return has_blank_end() || has_holed_section() || has_holed_table() || has_blank_pointer() ? HOLED : WHOLE;
    }

private:
    enum { SECTION = 40 };
    enum { EXPORTS = 0, IMPORTS = 1, UNWINDING = 3, RELOCATIONS = 5 };

    const Image *image_;
    size_t header_, optional_, count_, sections_;

    size_t word(size_t at) const { return image_->number(at, 2); }
    size_t field(size_t index, size_t offset) const { return image_->number(sections_ + index * SECTION + offset, 4); }
    size_t raw_size(size_t index) const { return field(index, 16); }
    size_t raw_start(size_t index) const { return field(index, 20); }

    size_t table(size_t kind, size_t offset) const {
        return image_->number(optional_ + (word(optional_) == 0x20B ? 112 : 96) + 8 * kind + offset, 4);
    }

    // Where the file has so many bytes of that address, or 0.
    size_t place_of(size_t address, size_t size) const {
        for (size_t index = 0; index < count_; index++) {
            const size_t offset = address - field(index, 12);
            if (offset < raw_size(index) && size <= raw_size(index) - offset) return raw_start(index) + offset;
        }
        return 0;
    }

    // The relocations come last, and may be shorter than a page.
    bool has_blank_end() const {
        size_t start = 0, end = 0;
        for (size_t index = 0; index < count_; index++) {
            if (raw_size(index) == 0 || raw_start(index) < start) continue;
            start = raw_start(index);
            end = start + raw_size(index);
        }
        return image_->skip_zeroes(start, end) == end;
    }

    bool has_holed_section() const {
        enum { EXECUTED = 0x20, WRITTEN = 0x80 };
        for (size_t index = 0; index < count_; index++) {
            const size_t access = image_->number(sections_ + index * SECTION + 39, 1) & (EXECUTED | WRITTEN);
            // The file pads a section past its own size.
            const size_t size = field(index, 8) < raw_size(index) ? field(index, 8) : raw_size(index);
            if (image_->has_hole(raw_start(index), size, access == EXECUTED ? Image::DENSE : Image::DATA)) return true;
        }
        return false;
    }

    bool has_holed_table() const {
        const size_t kinds[] = {EXPORTS, IMPORTS, UNWINDING, RELOCATIONS};
        for (size_t index = 0; index < sizeof kinds / sizeof *kinds; index++) {
            const size_t size = table(kinds[index], 4), place = place_of(table(kinds[index], 0), size), end = place + size;
            if (place == 0) continue;
            // An incremental link leaves room at the front of that table.
            const size_t start = kinds[index] == UNWINDING ? image_->skip_zeroes(place, end) : place;
            if (image_->has_hole(start, end - start, Image::DENSE)) return true;
        }
        return false;
    }

    // The relocations list, page by page, where the file holds addresses. None of those is zero.
    bool has_blank_pointer() const {
        const size_t size = table(RELOCATIONS, 4), start = place_of(table(RELOCATIONS, 0), size);
        for (size_t block = start, block_size; start && block + 8 < start + size; block += block_size) {
            block_size = image_->number(block + 4, 4);
            if (block_size < 8 || block_size > start + size - block) return false;
            // The first and the last will do, since a hole is a page or more. The very last may be padding.
            if (block_size >= 12 && (is_blank(block, block + 8) || is_blank(block, block + block_size - 4))) return true;
        }
        return false;
    }

    bool is_blank(size_t block, size_t entry) const {
        const size_t place = word(entry) >> 12 ? place_of(image_->number(block, 4) + (word(entry) & 0xFFF), 4) : 0;
        return place && image_->has_hole(place, 4, Image::ADDRESS);
    }
};

class ElfFile {
public:
    explicit ElfFile(const Image &image) : image_(&image), word_(image.number(4, 1) == 1 ? 4 : 8) {}

    Wholeness check() const {
        // The loader refuses the other width or byte order, and names it.
        if (word_ != sizeof(void *) || image_->number(5, 1) != 1) return WHOLE;
        if (!image_->has(0, 40 + 3 * word_)) return CUT_SHORT;
        const size_t segments = image_->number(24 + word_, word_), segment_count = image_->number(32 + 3 * word_, 2);
        const size_t segment_size = 8 + 6 * word_, section_count = image_->number(36 + 3 * word_, 2);
        if (!image_->has(segments, segment_count * segment_size)) return CUT_SHORT;
        for (size_t at = segments; at < segments + segment_count * segment_size; at += segment_size) {
            const size_t start = image_->number(at + word_, word_), size = image_->number(at + 4 * word_, word_);
            if (size > 0 && !image_->has(start, size)) return CUT_SHORT;
            if (section_count == 0 && image_->has_hole(start, size, Image::DATA)) return HOLED;
        }
        return section_count == 0 ? WHOLE : check_sections(section_count);
    }

private:
    const Image *image_;
    size_t word_;

    size_t section_size() const { return 16 + 6 * word_; }
    size_t section(size_t index) const { return image_->number(24 + 2 * word_, word_) + index * section_size(); }
    size_t start_of(size_t section) const { return image_->number(section + 8 + 2 * word_, word_); }

    Wholeness check_sections(size_t count) const {
        enum { UNUSED = 0, NO_BYTES = 8 };
        if (!image_->has(section(0), count * section_size())) return CUT_SHORT;
        const size_t names = start_of(section(image_->number(38 + 3 * word_, 2)));
        for (size_t index = 1; index < count; index++) {
            const size_t at = section(index), type = image_->number(at + 4, 4);
            const size_t start = start_of(at), size = image_->number(at + 8 + 3 * word_, word_);
            if (type == UNUSED && index + 1 == count) return HOLED;
            if (type == UNUSED || type == NO_BYTES || size == 0) continue;
            if (!image_->has(start, size)) return CUT_SHORT;
            if (image_->has_hole(start, size, content_of(at, type, names + image_->number(at, 4)))) return HOLED;
        }
        return image_->has_hole(section(0), count * section_size(), Image::DENSE) ? HOLED : WHOLE;
    }

    Image::Content content_of(size_t section, size_t type, size_t name) const {
        enum { WRITTEN = 1, LOADED = 2, EXECUTED = 4 };
        // Symbols, strings, relocations of three kinds, hashes and the loader's own table.
        const size_t dense_types[] = {2, 11, 3, 4, 9, 19, 5, 0x6FFFFFF6, 6};
        const char *const dense_names[] = {".eh_frame", ".gcc_except_table", ".debug_info", ".debug_line", ".debug_abbrev"};
        const size_t flags = image_->number(section + 8, 1), alignment = image_->number(section + 16 + 4 * word_, word_);
        for (size_t index = 0; index < sizeof dense_types / sizeof *dense_types; index++) {
            if (type == dense_types[index]) return Image::DENSE;
        }
        for (size_t index = 0; index < sizeof dense_names / sizeof *dense_names; index++) {
            if (image_->begins(name, dense_names[index])) return Image::DENSE;
        }
        // What is aligned to a page is padded to one.
        if (alignment >= 4096) return Image::UNKNOWN;
        return (flags & (WRITTEN | LOADED | EXECUTED)) == (LOADED | EXECUTED) ? Image::DENSE : Image::DATA;
    }
};

// Null if the file can be loaded safely, or else why not.
inline const char *damage_of_library(const char *bytes, size_t length) {
    const Image image(bytes, length);
    switch (image.begins(0, "MZ") ? PeFile(image).check() : image.begins(0, "\177ELF") ? ElfFile(image).check() : CUT_SHORT) {
    case CUT_SHORT: return "the file is cut short, or is no library";
    case HOLED: return "part of the file is zeroes, as in a copy that is not finished";
    default: return 0;
    }
}

} // namespace
} // namespace tablesink

#endif
