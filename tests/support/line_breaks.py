"""Finds the words that a page has cut in two, by where their letters really fall. For any engine."""

from bingo.site.content import load_pool

NARROW_PHONE = {"width": 320, "height": 568}

# What an owner might write. The last holds the dictionary's longest word, and so do both cells of a row.
LONG_WORDED = [
    "Desafortunadamente, la interoperabilidad es una recomendación",
    "«¡ELECTRODOMÉSTICAMENTE!», dice el superintendente",
    "Un electroencefalografista lo diagnostica",
]

CUT_WORDS = r"""() => {
    const cut = [], range = document.createRange();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        for (const word of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const pieces = [...range.getClientRects()].filter(piece => piece.width > 0);
            const cell = text.parentElement.closest('.cell:not(:has(.unseen)), .cell > :not(.unseen)');
            const room = cell?.closest('.cell').getBoundingClientRect();
            const spills = room && pieces.some(piece => piece.left < room.left || piece.right > room.right);
            const isCut = pieces.some(piece => piece.top > pieces[0].top + piece.height / 2);
            if (isCut || spills) cut.push(word[0]);
        }
    }
    return cut;
}"""

CUT_WORDS_WITH_EACH_PHRASE = f"""(phrases) => phrases.flatMap(phrase => {{
    const cells = document.querySelectorAll('.cell');
    if (cells.length !== 6) throw new Error('No solo card is on show');
    for (const cell of cells) (cell.firstElementChild ?? cell).textContent = phrase;
    const {{scrollWidth, clientWidth}} = document.documentElement;
    return [...({CUT_WORDS})(), ...(scrollWidth > clientWidth ? [`Too wide: ${{phrase}}`] : [])];
}})"""


def every_phrase():
    return [situation.text for situation in load_pool()] + LONG_WORDED
