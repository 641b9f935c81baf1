/** 0 or 1. */
typedef uint8_t TsFlag;

/** The suit in the high four bits and the rank in the low four: 0x31 is the ace of spades. */
typedef uint8_t TsCard;

/** 0x01 to 0x09 are characters, 0x11 bamboo, 0x21 dots and 0x31 honours: 0x35 is the red dragon. */
typedef uint8_t TsTile;

/** A chair, counted from 0. */
typedef uint16_t TsChair;

/** A chair, or 0xFFFF for none. */
typedef uint16_t TsOptionalChair;

/** A set of chairs: chair n is in it if the bit (1 << n) is set. */
typedef uint16_t TsChairSet;

