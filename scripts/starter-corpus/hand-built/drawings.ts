import { run } from "./text.js";

const drawingMl = "http://schemas.openxmlformats.org/drawingml/2006";
const square = 'cx="540000" cy="540000"';
const panel = 'cx="2160000" cy="1080000"';

export const editIds = ' wp14:anchorId="{hex}" wp14:editId="{hex}"';

function geometry(size: string): string {
  return `<a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`;
}

function graphic(name: string, uri: string, content: string): string {
  const data = `<a:graphicData uri="${uri}">${content}</a:graphicData>`;
  return `<wp:docPr id="{serial}" name="${name}"/><wp:cNvGraphicFramePr/><a:graphic xmlns:a="${drawingMl}/main">${data}</a:graphic>`;
}

function picture(name: string): string {
  const content = [
    `<pic:pic xmlns:pic="${drawingMl}/picture">`,
    `<pic:nvPicPr><pic:cNvPr id="0" name="${name}"/><pic:cNvPicPr/></pic:nvPicPr>`,
    '<pic:blipFill><a:blip r:embed="{image:media/image1.png}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>',
    `<pic:spPr>${geometry(square)}</pic:spPr></pic:pic>`,
  ];
  return graphic(name, `${drawingMl}/picture`, content.join(""));
}

function anchor(size: string, content: string, ids: string): string {
  return [
    '<w:drawing><wp:anchor distT="0" distB="0" distL="114300" distR="114300" simplePos="0" relativeHeight="251659264"',
    ` behindDoc="0" locked="0" layoutInCell="1" allowOverlap="1"${ids}><wp:simplePos x="0" y="0"/>`,
    '<wp:positionH relativeFrom="margin"><wp:align>right</wp:align></wp:positionH>',
    '<wp:positionV relativeFrom="paragraph"><wp:posOffset>0</wp:posOffset></wp:positionV>',
    `<wp:extent ${size}/><wp:wrapSquare wrapText="bothSides"/>${content}</wp:anchor></w:drawing>`,
  ].join("");
}

export function inlinePicture(name: string, ids = ""): string {
  const drawing = `<w:drawing><wp:inline${ids}><wp:extent ${square}/>${picture(name)}</wp:inline></w:drawing>`;
  return run(drawing, "<w:noProof/>");
}

export function anchoredPicture(name: string, ids = ""): string {
  return run(anchor(square, picture(name), ids), "<w:noProof/>");
}

function vmlShape(paragraphs: string): string {
  return [
    '<w:pict><v:rect id="Box{serial}" style="position:absolute;width:170pt;height:85pt;z-index:251659264;mso-position-horizontal:right">',
    `<v:textbox><w:txbxContent>${paragraphs}</w:txbxContent></v:textbox><w10:wrap type="square"/></v:rect></w:pict>`,
  ].join("");
}

export function vmlTextBox(paragraphs: string): string {
  return run(vmlShape(paragraphs), "<w:noProof/>");
}

/** Word writes a text box twice: as a shape, and as VML for older readers. */
export function textBox(paragraphs: string): string {
  const shape = [
    `<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr>${geometry(panel)}`,
    '<a:ln w="9525"><a:solidFill><a:srgbClr val="000000"/></a:solidFill></a:ln></wps:spPr>',
    `<wps:txbx><w:txbxContent>${paragraphs}</w:txbxContent></wps:txbx><wps:bodyPr wrap="square"/></wps:wsp>`,
  ].join("");
  const uri = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape";
  const choice = `<mc:Choice Requires="wps">${anchor(panel, graphic("Text Box", uri, shape), editIds)}</mc:Choice>`;
  const fallback = `<mc:Fallback>${vmlShape(paragraphs)}</mc:Fallback>`;
  return run(`<mc:AlternateContent>${choice}${fallback}</mc:AlternateContent>`, "<w:noProof/>");
}
