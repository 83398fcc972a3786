import QtQuick
import Lockstep

// One line of a scenario, in colour. What does not fit is indented on the next line.
Mono {
    id: line

    property string source: ""
    readonly property real hangingIndent: 2 * font.pixelSize
    // Read so that the colours are worked out again when the theme changes.
    readonly property color keyword: Theme.syntax.keyword

    // It may wrap at a space, but not inside ->.
    text: keyword.valid ? Theme.syntax.styled(source).replace(/\u00a0/g, " ").replace(/-/g, "-\u2060") : ""
    textFormat: Text.StyledText // styled() escapes the source
    elide: Text.ElideNone
    wrapMode: Text.Wrap
    onLineLaidOut: laid => {
        if (laid.number > 0) {
            laid.x = line.hangingIndent;
            laid.width = line.width - line.hangingIndent;
        }
    }
}
