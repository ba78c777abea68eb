"""What the synthetic voices say, and what should be heard. It is written apart from the grammar."""

from trainer.voice.numbers import in_words
from trainer.voice.wordings import wordings_of

TOTALS = {
    **{in_words(total): str(total) for total in range(2, 31)},
    **{f"{in_words(low)} or {in_words(low + 10)}": f"{low}/{low + 10}" for low in range(1, 11)},
    **{f"{in_words(low)}, {in_words(low + 10)}": f"{low}/{low + 10}" for low in (2, 4, 7, 9)},
    **{f"soft {in_words(low + 10)}": f"{low}/{low + 10}" for low in (3, 6, 8)},
    "blackjack": "blackjack",
    "hard sixteen": "16",
    "dealer has nineteen": "19",
    "dealer has twenty": "20",
    "twenty two, too many": "22",
    "twenty five, bust": "25",
    "seven or eighteen": "7/18",
}
CALLS = {
    **{stock: name for name, stock, _own in wordings_of({})},
    "place your bets please": "place_your_bets",
    "no more bets, thank you": "no_more_bets",
    "insurance is open": "insurance",
    "insurance is closed": "insurance_closed",
    "twenty four, dealer busts": "dealer_busts",
    "changing one hundred": "buy_in",
    "colour up, five hundred": "color_up",
}
TOTALS_ALIKE = {in_words(total): str(total) for total in (13, 14, 30)}
TEENS_AND_TENS = {in_words(each): str(each) for n in range(3, 10) for each in (10 + n, 10 * n)}
AMOUNTS = {
    "seven fifty": "7.50",
    "twenty two fifty": "22.50",
    "thirty seven and a half": "37.50",
    "sixty seven fifty": "67.50",
    "forty five": "45",
    "pays seventy five": "75",
    "one twelve fifty": "112.50",
    "one twenty": "120",
    "one fifty": "150",
    "one oh five": "105",
    "a hundred and eighty": "180",
    "two twenty five": "225",
    "three hundred dollars": "300",
    "twelve hundred": "1200",
    "four thousand five hundred": "4500",
    "fifteen thousand yen": "15000",
    "thirty seven thousand five hundred": "37500",
    "one million two hundred thousand": "1200000",
}
# A third have a number in them, and a third some words of a call.
TALK = (
    """
what time is lunch|can you pass me that pen|I think I left my bag outside|good morning everybody
how was your weekend|keep your hands above the table|is this thing on|let me try that again
watch how I do it|could you open the window|I have no idea|that was close|oh come on
hang on a second|who is next|see you tomorrow|my train was late|excuse me|well done|not yet
hit me|I will stay|are you sure|just a moment|where is the teacher|never mind|all right|coffee
turn to page seventeen|we start again at two|I have three more to go|he is twenty one years old
room fourteen is free|give me five minutes|there are six decks in the shoe|table nine is closed
seventeen is a bad hand|I always hit on sixteen|one more time|ten past four|twenty people came
it costs fifty a month|is that a seven|two of them|number eight please come here|first one here
thirty minutes left|I need a four|she had twelve yesterday|see you at five|one moment|me too
I never take insurance|do you like blackjack|the dealer is new here|no more coffee for me
place your bag on the floor|the floor is wet|who will shuffle next|I have no money left
it was a good game|the shop is closed|can I change seats|what colour is that|never surrender
you forgot to say no more bets|blackjack is my favourite game|insurance is a bad bet
push the door|I bet you are tired|the dealer always wins|even I can do that|no problem
buy me a drink|these chips are dirty|double check that|the table is full|no way
""".strip()
    .replace("\n", "|")
    .split("|")
)
# The calls as a Japanese course writes them.
KATAKANA = {
    "フォー": "4",
    "ファイブ": "5",
    "シックス": "6",
    "セブン": "7",
    "エイト": "8",
    "ナイン": "9",
    "テン": "10",
    "イレブン": "11",
    "トゥエルブ": "12",
    "サーティーン": "13",
    "フォーティーン": "14",
    "フィフティーン": "15",
    "シックスティーン": "16",
    "セブンティーン": "17",
    "エイティーン": "18",
    "ナインティーン": "19",
    "トゥエンティ": "20",
    "トゥエンティワン": "21",
    "トゥエンティツー": "22",
    "セブン オア セブンティーン": "7/17",
    "ブラックジャック": "blackjack",
    "プレース ユア ベッツ": "place_your_bets",
    "ノー モア ベッツ": "no_more_bets",
    "インシュランス": "insurance",
    "インシュランス クローズド": "insurance_closed",
    "ノー ブラックジャック": "no_blackjack",
    "イーブン マネー": "even_money",
    "サレンダー": "early_surrender",
    "ディーラー バースト": "dealer_busts",
    "シャッフル": "shuffle",
}
