import QtQuick
import Lockstep

// A judgement, with whatever explains it.
Box {
    id: verdict

    property string headline: ""
    property color tone: Theme.accent
    default property alias content: column.data

    visible: headline !== ""
    implicitHeight: column.height + 18
    radius: 8
    color: Qt.tint(Theme.card, Qt.alpha(tone, 0.1))
    Accessible.role: Accessible.AlertMessage
    Accessible.name: headline

    Column {
        id: column

        x: 10
        y: 9
        width: verdict.width - 20
        spacing: 4

        Words {
            text: verdict.headline
            color: verdict.tone
            font.weight: Font.Bold
        }
    }
}
