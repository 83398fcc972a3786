import QtQuick
import QtQuick.Templates as T
import Lockstep

// A choice in a menu or in a combo box's list, with an optional note under it.
T.MenuItem {
    id: entry

    property string note: ""
    property int noteElision: Text.ElideRight

    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    horizontalPadding: Theme.gap
    verticalPadding: Theme.itemGap
    hoverEnabled: true
    Accessible.name: text
    Accessible.description: note

    background: Box {
        radius: 6
        color: entry.highlighted ? Theme.accentWash : "transparent"
    }

    contentItem: Column {
        spacing: Theme.lineGap

        Words {
            width: entry.availableWidth
            text: entry.text
            font.pixelSize: Theme.controlFont
            font.weight: Font.DemiBold
            elide: Text.ElideRight
        }

        Note {
            visible: entry.note !== ""
            width: entry.availableWidth
            text: entry.note
            elide: entry.noteElision
        }
    }
}
