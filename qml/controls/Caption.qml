import QtQuick
import Lockstep

Words {
    color: Theme.muted
    font.pixelSize: Theme.noteFont
    font.weight: Font.DemiBold
    Accessible.role: Accessible.Heading
    Accessible.name: text
}
