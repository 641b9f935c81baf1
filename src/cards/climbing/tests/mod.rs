mod card_set;
mod ranks;
