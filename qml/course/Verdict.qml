import QtQuick
import Lockstep

// A judgement, with whatever explains it.
Box {
    id: verdict

    property string headline: ""
    property color tone: Theme.accent
    default property alias content: column.data

    visible: headline !== ""
    implicitHeight: column.height + 2 * Theme.groupGap
    radius: 8
    color: Qt.tint(Theme.card, Qt.alpha(tone, 0.1))
    Accessible.role: Accessible.AlertMessage
    Accessible.name: headline

    Column {
        id: column

        x: Theme.gap
        y: Theme.groupGap
        width: verdict.width - 2 * Theme.gap
        spacing: Theme.labelGap

        Words {
            text: verdict.headline
            color: verdict.tone
            font.weight: Font.Bold
        }
    }
}
