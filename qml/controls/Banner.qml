import QtQuick
import Lockstep

Box {
    id: banner

    property alias text: words.text
    property bool severe: false

    visible: text !== ""
    implicitHeight: words.implicitHeight + 14
    radius: 8
    color: severe ? Theme.dangerWash : Theme.waitingWash
    outline: severe ? Theme.danger : Theme.waiting
    Accessible.role: Accessible.AlertMessage
    Accessible.name: text

    Words {
        id: words

        x: 12
        y: 7
        width: banner.width - 24
        font.pixelSize: 13
        wrapMode: Text.Wrap
    }
}
