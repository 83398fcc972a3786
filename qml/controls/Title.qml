import QtQuick
import QtQuick.Layouts
import Lockstep

Words {
    font.pixelSize: Theme.titleFont
    font.weight: Font.Bold
    elide: Text.ElideRight
    Layout.fillWidth: true
    Accessible.role: Accessible.Heading
    Accessible.name: text
}
