import QtQuick
import Lockstep

// A reader, and the version that it holds.
Item {
    id: reader

    required property Player player
    required property int thread
    required property string label
    required property int version
    required property string status
    required property bool stopped

    readonly property bool beside: width >= 170 // there is room for words next to the token
    readonly property bool compact: width < 24

    Token {
        id: token

        x: (reader.width - size) / 2
        y: reader.beside ? 4 : !reader.compact ? 1 : reader.thread % 2 * 17 + 3
        size: reader.beside ? 32 : reader.compact ? 20 : 23
        player: reader.player
        thread: reader.thread
        text: reader.label
        status: reader.status
    }

    Box {
        x: reader.beside ? token.x + token.size + 6 : (reader.width - width) / 2
        y: reader.beside ? 9 : reader.compact ? -2 : 26
        width: reader.compact ? reader.width - 2 : Math.min(words.implicitWidth + 10, reader.width - 2)
        height: reader.beside ? 22 : reader.compact ? 4 : 15
        radius: 4
        color: reader.version > 0 ? Theme.versionColour(reader.version) : "transparent"
        outline: Theme.danger
        outlineWidth: reader.stopped ? 2 : 0

        Words {
            id: words

            anchors.centerIn: parent
            visible: !reader.compact
            text: reader.width >= 84 ? reader.status : reader.version > 0 ? qsTr("v%1").arg(reader.version) : reader.stopped ? qsTr("waits") : ""
            color: reader.version > 0 ? Theme.textOnVersion : Theme.muted
            font.pixelSize: reader.beside ? Theme.labelFont : Theme.crowdedFont
            font.weight: Font.DemiBold
        }
    }
}
